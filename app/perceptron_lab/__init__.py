"""Perceptron Lab: see how a perceptron learns."""
