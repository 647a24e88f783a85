"""The objects of statements: which concept a name such as `Stiria` or `Amram` means."""
