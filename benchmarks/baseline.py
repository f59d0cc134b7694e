"""Building the C programs that the Atoms engine is measured against."""

import subprocess
from pathlib import Path


def build(name: str, folder: Path) -> Path:
    """It needs gcc, and an x86-64 processor with BMI2."""
    source, program = Path(__file__).with_name(f"{name}.c"), folder / name
    subprocess.run(["gcc", "-O3", "-march=native", source, "-o", program], check=True)
    return program
