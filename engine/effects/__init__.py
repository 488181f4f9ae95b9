"""The effect language: parse, check, compile."""
