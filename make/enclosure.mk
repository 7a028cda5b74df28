CASE_BIN := .venv-enclosure/bin
CASE_PACKAGES := prusa-slicer fonts-quicksand fontconfig libgl1 python3-venv

.PHONY: enclosure check-enclosure enclosure-packages

enclosure: .venv-enclosure/pictures-ready ## Rebuild the case's files, pictures and print times
	$(CASE_BIN)/python -m enclosure $(CASE_FLAGS)

check-enclosure: .venv-enclosure/ready ## Check the case, and that its committed files are up to date
	$(CASE_BIN)/mypy --config-file enclosure/mypy.ini
	$(CASE_BIN)/pytest -q enclosure/checks

enclosure-packages:
	@if [ "$$(dpkg-query -W -f '$${db:Status-Status}\n' $(CASE_PACKAGES) 2>/dev/null | grep -cx installed)" \
		!= $(words $(CASE_PACKAGES)) ]; then \
		root=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$root apt-get update -qq && $$root env DEBIAN_FRONTEND=noninteractive \
			apt-get install -y -qq --no-install-recommends $(CASE_PACKAGES); \
	fi

.venv-enclosure/ready: enclosure/requirements.txt | enclosure-packages
	test -x $(CASE_BIN)/pip || $(PYTHON) -m venv .venv-enclosure
	$(CASE_BIN)/pip install -q -r $<
	touch $@

.venv-enclosure/pictures-ready: enclosure/requirements-pictures.txt .venv-enclosure/ready
	$(CASE_BIN)/pip install -q -r $<
	touch $@
