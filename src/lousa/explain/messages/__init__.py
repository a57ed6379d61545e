"""Every sentence of a derivation, in English and Portuguese. `$…$` encloses a Formula."""
