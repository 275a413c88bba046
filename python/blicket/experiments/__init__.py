"""The claims of the papers, each put to a test. An experiment is a short use of the public API: copy one."""
