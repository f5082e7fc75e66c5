"""Usage: compilers.py BUILD_DIR DEVICE all|pairs|sample

Builds plain programs with Mesa's compiler for an Adreno or a Mali. Fails if one does not build or
takes private memory, or if one that has a baseline is too much larger than it.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MOST_OVER_BASELINE = 1.5
MOST_MALI_REGISTERS = 32


@dataclass
class Built:
    private_bytes: int
    instructions: int
    registers: int


def compile_builder(device: str, folder: Path) -> Path:
    program = folder / "build_programs"
    command: list[str | Path] = ["cc", HERE / "build_programs.c", "-lOpenCL"]
    if device.startswith("mali"):
        subprocess.run([HERE / "on", device], check=True)
        (folder / "CL").symlink_to("/usr/include/CL")
        library = ROOT / ".deps/mesa-arm64/usr/lib/aarch64-linux-gnu/libOpenCL.so.1"
        command = ["aarch64-linux-gnu-gcc", "-I", folder, command[1], library]
    subprocess.run([*command, "-Wl,--allow-shlib-undefined", "-o", program], check=True)
    return program


def build(device: str, builder: Path, files: list[Path]) -> dict[Path, Built]:
    """Of a program's variants, the one with the fewest instructions counts."""
    built: dict[Path, Built] = {}
    variants: list[tuple[int, int]] = []
    command = [HERE / "on", device, builder, *files]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        for line in process.stdout or ():
            if found := re.search(r"(\d+) non-nops", line):
                variants.append((int(found[1]), 0))
            elif found := re.search(r"(\d+) instrs.* (\d+) registers used", line):
                variants.append((int(found[1]), int(found[2])))
            elif line.startswith("built "):
                path, private_bytes, _ = line.removeprefix("built ").rsplit(maxsplit=2)
                built[Path(path)] = Built(int(private_bytes), *min(variants))
                variants.clear()
            elif line.startswith(("device ", "failed")) or "error" in line:
                print(line, end="")
    if process.returncode != 0:
        sys.exit(f"{device} stopped at {options_of(files[len(built)])}")
    return built


def options_of(file: Path) -> str:
    return f"{file.stem} {file.read_text().splitlines()[0]}"


def main(build_dir: str, device: str, which: str, folder: Path) -> list[str]:
    vendor = "Mali" if device.startswith("mali") else "Adreno"
    for kind in (which, "baselines"):
        subprocess.run([Path(build_dir, "bin/list_programs"), folder, vendor, kind], check=True)
    baselines = sorted((ROOT / "tools/bench/baselines").glob("*.cl"))
    programs = sorted(folder.glob("*.cl"))
    built = build(device, compile_builder(device, folder), baselines + programs)
    print(f"{len(programs)} programs built")

    faults = [f"private memory: {options_of(p)}" for p in programs if built[p].private_bytes]
    for baseline in baselines:
        ours, theirs = built[folder / baseline.name], built[baseline]
        ratio = ours.instructions / theirs.instructions
        print(f"{baseline.stem}: {ours}; baseline {theirs}; {ratio:.2f} times")
        if ratio > MOST_OVER_BASELINE or ours.registers > MOST_MALI_REGISTERS:
            faults.append(f"{baseline.stem} is too large")
    return faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit("\n".join(main(sys.argv[1], sys.argv[2], sys.argv[3], Path(scratch))) or None)
