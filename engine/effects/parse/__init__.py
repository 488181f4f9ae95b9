"""From text to parse trees. Only this folder and the checker import Lark."""
