# Tests of the program and of the io layer.
