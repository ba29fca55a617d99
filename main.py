"""Start Perceptron Lab from a checkout, whether or not it has been installed."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent / "app"))
    from perceptron_lab.cli.main import program

    program()
