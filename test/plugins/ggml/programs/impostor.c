/* Preloaded, it makes any ggml claim to be the one that this was built with. */
#include <ggml.h>

const char* ggml_version(void) {
    return CLAIMED_VERSION;
}

const char* ggml_commit(void) {
    return CLAIMED_COMMIT;
}
