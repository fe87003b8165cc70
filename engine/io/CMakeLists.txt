# spindrift::io: array and picture files.
