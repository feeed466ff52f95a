dist_check_SCRIPTS += tests/project/translation_test.sh
