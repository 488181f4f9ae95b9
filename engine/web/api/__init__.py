"""The campaigns' actions as JSON, for bots and other front ends. See /openapi.json."""
