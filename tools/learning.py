"""Fitting the Atoms network: one hidden layer, cross-entropy, Adam."""

import numpy as np

from atoll.bots.atoms.network import HIDDEN, HIDDEN_UNIT, UNIT

_BATCH = 512


class Learner:
    def __init__(self, inputs, rng):
        self.rng = rng
        self.mean = self.whitening = None
        shapes = (inputs, HIDDEN), (HIDDEN,), (HIDDEN,), (1,)
        sizes = inputs**-0.5, 0.1, 0.002, 0
        self.parts = [
            rng.normal(0, s, n).astype(np.float32) for n, s in zip(shapes, sizes, strict=True)
        ]
        self.moments = [[np.zeros_like(part) for part in self.parts] for _ in range(2)]
        self.steps = 0

    def fit(self, counts, chances, rate, epochs):
        """Return the mean loss of the last epoch. The rate falls to nothing along the way."""
        if self.mean is None:
            self.mean = counts.mean(0, dtype=np.float64).astype(np.float32)
            # The counts overlap heavily, and learning is far quicker on uncorrelated inputs.
            variances, axes = np.linalg.eigh(np.cov(counts[:200_000], rowvar=False))
            self.whitening = (axes / np.sqrt(variances + 0.5) @ axes.T).astype(np.float32)
        batches = len(counts) // _BATCH
        for epoch in range(epochs):
            order, loss = self.rng.permutation(len(counts)), 0.0
            for batch in range(batches):
                chosen = order[batch * _BATCH : (batch + 1) * _BATCH]
                left = 1 - (epoch * batches + batch) / (epochs * batches)
                loss += self._step(counts[chosen], chances[chosen], rate * left)
        return loss / batches

    def integers(self):
        """The weights as the engine takes them, with the scaling of the inputs folded in."""
        first, biases, second, (bias,) = self.parts
        if self.mean is not None:
            first = self.whitening @ first
            biases = biases - self.mean @ first
        rows = np.vstack([first, biases, second]) * HIDDEN_UNIT
        return np.vstack([rows, np.full(HIDDEN, bias * UNIT)]).round().astype(np.int16)

    def _step(self, counts, chances, rate):
        first, biases, second, bias = self.parts
        inputs = (counts - self.mean) @ self.whitening
        hidden = np.maximum(inputs @ first + biases, 0)
        odds = hidden @ second + bias
        error = (0.5 + 0.5 * np.tanh(odds / 2) - chances) / len(counts)
        back = error[:, None] * second * (hidden > 0)
        slopes = inputs.T @ back, back.sum(0), error @ hidden, error.sum(keepdims=True)
        self.steps += 1
        for part, slope, mean, square in zip(self.parts, slopes, *self.moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            # The decay keeps the hidden values well inside 16-bit integers.
            part -= rate * (mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8) + 0.01 * part)
        return float(np.mean(np.logaddexp(0, odds) - odds * chances))
