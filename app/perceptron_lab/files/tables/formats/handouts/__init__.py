"""Points as they are printed in a handout or in a program, which is parsed and never run."""
