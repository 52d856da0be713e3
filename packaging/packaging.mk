PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
# Under share/, each with the word that `bwsweep generate` takes for it.
GENERATED := man:man/man1/bwsweep.1 bash:bash-completion/completions/bwsweep \
	zsh:zsh/site-functions/_bwsweep fish:fish/vendor_completions.d/bwsweep.fish
MANUAL := README.md CHANGELOG.md $(wildcard docs/*)
DISTRIBUTED := Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .gitignore \
	bench docs kernels packaging plots results src tests

.PHONY: install uninstall dist deb

install: all
	install -D -m 755 $(BUILD)/bwsweep "$(DESTDIR)$(PREFIX)/bin/bwsweep"
	@set -e; for entry in $(GENERATED); do \
		$(BUILD)/bwsweep generate $${entry%%:*} >$(BUILD)/generated; \
		install -D -m 644 $(BUILD)/generated "$(SHARE)/$${entry#*:}"; \
	done; rm $(BUILD)/generated
	@set -e; for page in $(MANUAL); do install -D -m 644 $$page "$(SHARE)/doc/bwsweep/$$page"; done

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/bwsweep"
	@for entry in $(GENERATED); do rm -f "$(SHARE)/$${entry#*:}"; done
	rm -rf "$(SHARE)/doc/bwsweep"

dist:
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --transform 's,^,bwsweep-$(VERSION)/,' \
		-czf $(BUILD)/bwsweep-$(VERSION).tar.gz $(DISTRIBUTED)

deb:
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/debian/bwsweep
	sh packaging/deb.sh $(BUILD)/deb $(VERSION) $(abspath $(BUILD))
