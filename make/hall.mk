# What needs Mosquitto, and the hall's benchmark and pictures. See docs/hall.md.
MOSQUITTO_APT := $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive \
	apt-get -q -o DPkg::Lock::Timeout=300

.PHONY: bench-hall hall-pictures mosquitto

bench-hall: $(READY) chromium mosquitto ## Time the hall with 500 stations and 100,000 matches
	$(BIN)/python -m tools.hall_bench

hall-pictures: $(READY) chromium ## Remake the pictures of the hall's pages
	$(BIN)/python -m tools.hall_pictures docs/pictures

test-broker: mosquitto

mosquitto:
	@test -n "$$(PATH="$$PATH:/usr/sbin" command -v mosquitto)" || \
		{ $(MOSQUITTO_APT) update && $(MOSQUITTO_APT) install -y --no-install-recommends mosquitto; }
