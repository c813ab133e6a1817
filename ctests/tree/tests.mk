# The installed tree, as `make install` leaves it under a DESTDIR and a PREFIX with spaces.

TREE_TESTS := $(BUILD)/tree tests

.PHONY: tree-tests
tree-tests: stage test-tools
	@packaging/test-tools.sh cmake cmake CMake
	@packaging/test-tools.sh pkg-config pkg-config pkg-config
	@packaging/test-tools.sh f951 gfortran gfortran
	rm -rf "$(TREE_TESTS)"
	$(MAKE) -s install DESTDIR="$(TREE_TESTS)" PREFIX="/opt/any roc"
	ctests/tree/run.sh "$(TREE_TESTS)/opt/any roc"
