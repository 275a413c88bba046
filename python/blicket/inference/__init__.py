"""Packed derivations: counting over them, ranking them and producing from them."""
