"""Start Perceptron Lab from a checkout."""

from app.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
