# The installed tree, as `make install` leaves it under a DESTDIR and a PREFIX with spaces.

TREE_TESTS := $(BUILD)/tree tests

.PHONY: tree-tests
tree-tests: stage test-tools
	rm -rf "$(TREE_TESTS)"
	$(MAKE) -s install DESTDIR="$(TREE_TESTS)" PREFIX="/opt/any roc"
	ctests/tree/run.sh "$(TREE_TESTS)/opt/any roc"
