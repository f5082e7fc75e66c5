#include "files/npy.hpp"

#include "messages.hpp"
#include "workspace.hpp"

namespace clresample::cli::test {
namespace {

std::string header(const std::string& descr, const std::string& shape, bool fortran = false) {
    return text("{'descr': '", descr, "', 'fortran_order': ", fortran ? "True" : "False",
                ", 'shape': ", shape, ", }\n");
}

}  // namespace

TEST_CASE("an .npy gives the same array in every format, order and byte order") {
    const int version = GENERATE(1, 2, 3);
    const auto check = [&](const std::string& dictionary, const Bytes& data) {
        check_close(decode_npy(npy_file(dictionary, data, version)), {2, 3}, {1, 2, 3, 4, 5, 256});
    };
    check(header("<u2", "(2, 3)"), {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 0, 1});
    check(header(">u2", "(2, 3)"), {0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 1, 0});
    check(header("<u2", "(2, 3)", true), {1, 0, 4, 0, 2, 0, 5, 0, 3, 0, 0, 1});
    check(header(">u2", "(2L, 3L)", true), {0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 1, 0});
    check(R"({"shape":(2,3,),"fortran_order":False,"descr":"<i2"})",
          {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 0, 1});
}

TEST_CASE("an .npy is written as NumPy writes it") {
    std::string expected = header("|u1", "(2,)");
    expected.insert(expected.size() - 1, 128 - 10 - expected.size(), ' ');
    CHECK(encode_npy({CLRS_U8, {2}, {7, 9}}) == npy_file(expected, {7, 9}));
}

TEST_CASE("every element type survives an .npy") {
    for (const ElementType& type : element_types) {
        CHECK(&about(type.type) == &type);
        CHECK(type.size == clrs_type_size(type.type));
        CHECK(decode_npy(encode_npy(zeros(type.type, {2, 0, 3}))).type == type.type);
    }
    CHECK(decode_npy(npy_file(header("|V2", "(1,)"), {0x80, 0x3f})).type == CLRS_BF16);
    CHECK(decode_npy(encode_npy(decode_npy(npy_file(header("|b1", "(1,)"), {1})))).boolean);
}

TEST_CASE("a bad .npy is refused with its cause") {
    const auto check = [](const std::string& dictionary, const std::string& cause) {
        CHECK_THROWS_WITH(decode_npy(npy_file(dictionary, Bytes(8))), Mentions(cause));
    };
    check(header("<c8", "(1,)"), "complex");
    check(header("|O", "(1,)"), "pickled");
    check(header("<U2", "(1,)"), "strings");
    check(header("", "(1,)"), "dtype");
    check("{'descr': [('a', '<f4')], 'fortran_order': False, 'shape': (2,)}", "structured");
    check(header("<f4", "(1,)"), "several arrays");
    check(header("<f4", "(100000, 100000, 100000)"), "truncated");
    check(header("<f4", "(4294967296, 4294967296)"), "overflows");
    check(header("<f4", "(0, 4294967296, 4294967296)"), "overflows");
    check(header("<f4", "(99999999999999999999,)"), "overflows");
    check(header("<f4", "(-2,)"), "length of 0 or more");
    check(header("<f4", "(1, 1, 1, 1, 1, 2)"), "rank 6");
    check("{'descr': '<f4', 'shape': (2,)}", "fortran_order");
    CHECK_THROWS_WITH(decode_npy(npy_file(header("<f4", "(2,)"), Bytes(8), 4)),
                      Mentions("version 4"));
}

TEST_CASE("an .npy that is cut anywhere is refused as truncated") {
    Bytes file = encode_npy(ramp({2, 3}));
    while (!file.empty()) {
        file.pop_back();
        CHECK_THROWS_WITH(decode_npy(file), Mentions("truncated"));
    }
}

}  // namespace clresample::cli::test
