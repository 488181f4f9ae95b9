"""The decorator that marks a plugin's function as a hook."""

from pluggy import HookimplMarker

hookimpl = HookimplMarker("dplus")
