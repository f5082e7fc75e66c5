"""Print the binary interface: exported symbols, signatures, constants and struct layouts.

CI compares the result with abi.txt. After adding to the API, regenerate it:

    python3 test/packaging/abi.py build/lib/libclresample.so > test/packaging/abi.txt

A line that changes or goes is a break, except the size of a struct that starts with struct_size.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HEADER = Path(__file__).resolve().parents[2] / "include/clresample/clresample.h"
CLANG = ["clang-22", "-std=c99", "-DCL_TARGET_OPENCL_VERSION=120"]

Node = dict[str, Any]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def declarations() -> Iterator[Node]:
    tree = json.loads(output_of(*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", HEADER))
    for node in tree["inner"]:
        for item in node["inner"] if node["kind"] == "EnumDecl" else [node]:
            if item.get("name", "").lower().startswith("clrs_"):
                yield item


def print_statement(text: str, *numbers: str) -> str:
    arguments = "".join(f", (long)({number})" for number in numbers)
    return f'printf("{text}\\n"{arguments});'


def struct_statements(struct: Node) -> Iterator[str]:
    name = struct["name"]
    yield print_statement(f"struct {name}: %ld bytes", f"sizeof({name})")
    for field in struct["inner"]:
        text = f"field {name}.{field['name']}: {field['type']['qualType']} at %ld"
        yield print_statement(text, f"offsetof({name}, {field['name']})")


def statements() -> Iterator[str]:
    """C statements that print the list, so that its numbers are the compiler's own."""
    for node in declarations():
        name, kind = node["name"], node["kind"]
        if kind == "EnumConstantDecl":
            yield print_statement(f"constant {name}: %ld", name)
        elif kind == "FunctionDecl":
            yield print_statement(f"function {name}: {node['type']['qualType']}")
        elif kind == "TypedefDecl" and not node["type"]["qualType"].startswith("struct"):
            yield print_statement(f"type {name}: {node['type']['qualType']}")
        elif node.get("completeDefinition"):
            yield from struct_statements(node)


def header_listing() -> str:
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "list.c"), Path(folder, "list")
        body = "\n".join(statements())
        source.write_text(f"#include <stdio.h>\nint main(void) {{\n{body}\n}}\n")
        output_of(*CLANG, "-include", HEADER, source, "-o", program)
        return output_of(program)


def main(library: str) -> None:
    symbols = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    functions = {node["name"] for node in declarations() if node["kind"] == "FunctionDecl"}
    if unmatched := functions.symmetric_difference(symbols):
        sys.exit(f"exported or declared, but not both: {', '.join(sorted(unmatched))}")
    print(header_listing(), end="")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
