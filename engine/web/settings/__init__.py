"""House rules, options, switching, upgrading, installing and downloads."""
