"""Start Perceptron Lab from a checkout."""

from app.cli.main import program

if __name__ == "__main__":
    program()
