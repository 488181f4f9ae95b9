"""Moving characters and campaigns to another universe, another edition or newer packs."""
