# shellcheck shell=bash
# What the scripts that build and run whole programs assert with.

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

quietly() {
    local printed
    printed=$("$@" 2>&1) || fail "$*"$'\n'"$(tail -n 60 <<<"$printed")"
}

prints() {
    local expected=$1 printed
    shift
    printed=$("$@") || fail "$* exited with $?"
    [[ $printed == "$expected" ]] || fail "$* printed"$'\n'"$printed"$'\nand not\n'"$expected"
}

refuses() {
    local cause=$1 printed status=0
    shift
    printed=$("$@" 2>&1) || status=$?
    [[ $status == 1 && $printed == *"$cause"* ]] || fail "$* exited with $status: $printed"
}

lacks() {
    local pattern=$1 printed
    shift
    printed=$("$@")
    ! grep -E -m 5 "$pattern" <<<"$printed" || fail "$* shows $pattern"
}

check_size() {
    local bytes
    bytes=$(stat --dereference --format %s "$1")
    echo "the stripped library has $bytes bytes"
    ((bytes < 1500000)) || fail "that is not under 1.5 MB"
}
