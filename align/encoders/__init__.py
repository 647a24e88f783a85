"""Texts as vectors."""

import os

# Unless told so before it is imported, ONNX Runtime reports its use to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
