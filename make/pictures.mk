# What needs Chromium: the browser tests, and the pictures of the page. See docs/browser.md.
CHROMIUM_APT := $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive \
	apt-get -q -o DPkg::Lock::Timeout=300

.PHONY: pictures chromium

pictures: $(READY) chromium ## Remake the README's animation, and the pictures of the page and the cards
	$(BIN)/python -m tools.page_pictures docs/pictures

test-browser: chromium

chromium:
	@test -n "$$TAPREF_CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" || \
		{ $(CHROMIUM_APT) update && $(CHROMIUM_APT) install -y --no-install-recommends chromium; }
