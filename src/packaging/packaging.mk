# Getting regscope on and off a machine: deps, install, uninstall, dist and deb.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/regscope
BASH_COMPLETIONS ?= $(DATADIR)/bash-completion/completions
ZSH_COMPLETIONS ?= $(DATADIR)/zsh/site-functions
FISH_COMPLETIONS ?= $(DATADIR)/fish/vendor_completions.d

.PHONY: deps install uninstall dist deb test-install

# Installs what the other goals on the command line need. Alone, it serves `make test`.
deps:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh src/packaging/deps.sh \
	    $(or $(filter-out deps,$(MAKECMDGOALS)),test compilers)

$(BUILD)/completions/%: $(PROGRAM)
	$(call step,GEN,$@) $(PROGRAM) completions $* >$@

# They keep their places in the tree, so that the links between them hold.
DOCUMENTS = README.md NOTICE $(call files_under,docs samples,*)

install_as = mkdir -p "$$(dirname "$(DESTDIR)$(3)")" && install -m $(1) $(2) "$(DESTDIR)$(3)"

install: $(PROGRAM) $(addprefix $(BUILD)/completions/,bash zsh fish)
	@$(call install_as,755,$(PROGRAM),$(BINDIR)/regscope)
	@$(call install_as,644,man/regscope.1,$(MANDIR)/man1/regscope.1)
	@$(call install_as,644,$(BUILD)/completions/bash,$(BASH_COMPLETIONS)/regscope)
	@$(call install_as,644,$(BUILD)/completions/zsh,$(ZSH_COMPLETIONS)/_regscope)
	@$(call install_as,644,$(BUILD)/completions/fish,$(FISH_COMPLETIONS)/regscope.fish)
	@for file in $(DOCUMENTS); do $(call install_as,644,$$file,$(DOCDIR)/$$file) || exit; done
	@echo "Installed $(DESTDIR)$(BINDIR)/regscope, its man page and its completions."
	@echo "The manual and the samples are in $(DESTDIR)$(DOCDIR)."

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/regscope" "$(DESTDIR)$(MANDIR)/man1/regscope.1" \
	    "$(DESTDIR)$(BASH_COMPLETIONS)/regscope" "$(DESTDIR)$(ZSH_COMPLETIONS)/_regscope" \
	    "$(DESTDIR)$(FISH_COMPLETIONS)/regscope.fish"
	@for file in $(DOCUMENTS); do rm -f "$(DESTDIR)$(DOCDIR)/$$file"; done
	[ ! -d "$(DESTDIR)$(DOCDIR)" ] || find "$(DESTDIR)$(DOCDIR)" -type d -empty -delete

# The sources of the last commit.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=regscope-$(VERSION)/ -o $(BUILD)/regscope-$(VERSION).tar.gz HEAD

deb: $(PROGRAM)
	@rm -rf $(BUILD)/deb
	@umask 022; $(MAKE) --no-print-directory install DESTDIR=$(BUILD)/deb/debian/regscope \
	    PREFIX=/usr ZSH_COMPLETIONS=/usr/share/zsh/vendor-completions
	@sh src/packaging/deb.sh $(VERSION) $(BUILD)/deb $(BUILD)

test-install: | $(DEPS_FIRST)
	+sh tests/install.sh
