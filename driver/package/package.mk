# Installing and packing. The Makefile includes this.

PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
INSTALLED = $(DESTDIR)$(PREFIX)/bin/framegate $(SHARE)/man/man1/framegate.1 \
	$(SHARE)/bash-completion/completions/framegate $(SHARE)/zsh/$(ZSH_FOLDER)/_framegate
ZSH_FOLDER = $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
# Where the packages are put together. Tests give each run its own.
STAGE = build

# A compiler from conda, as it comes, makes its programs look for libraries in its own folder. No other machine has that.
define refuse_search_path
@if LC_ALL=C readelf --dynamic $(1) | grep -E 'R(UN)?PATH.*(\[|:)/'; then \
  echo "$(1) looks for libraries in a folder of this machine, so it cannot be packed." \
    "Unset CC and LDFLAGS, leave any conda environment, and run make clean." >&2; exit 1; fi
endef

.PHONY: install uninstall deb npm-program

install:
	$(call prepare,build)
	install -D build/framegate $(word 1,$(INSTALLED))
	build/framegate generate man | install -D -m 644 /dev/stdin $(word 2,$(INSTALLED))
	build/framegate generate bash | install -D -m 644 /dev/stdin $(word 3,$(INSTALLED))
	build/framegate generate zsh | install -D -m 644 /dev/stdin $(word 4,$(INSTALLED))
	for file in README.md CHANGELOG.md LICENSE $$(find docs -type f); do \
	  install -D -m 644 $$file $(SHARE)/doc/framegate/$$file || exit; done

uninstall:
	rm -rf $(INSTALLED) $(SHARE)/doc/framegate

DEB = $(STAGE)/deb/debian/framegate
deb:
	@driver/package/install.sh deb
	rm -rf $(STAGE)/deb
	@$(MAKE) -s install DESTDIR=$(DEB) PREFIX=/usr
	$(call refuse_search_path,build/framegate)
	strip $(DEB)/usr/bin/framegate
	gzip -9n $(DEB)/usr/share/man/man1/framegate.1
	mv $(DEB)/usr/share/doc/framegate/LICENSE $(DEB)/usr/share/doc/framegate/copyright
	install -d $(DEB)/DEBIAN
	echo 'Source: framegate' > $(DEB)/../control
	libraries=$$(cd $(STAGE)/deb && dpkg-shlibdeps -O debian/framegate/usr/bin/framegate) && \
	  sed "s/@VERSION@/$(subst -,~,$(VERSION))/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/; s/@LIBRARIES@/$${libraries#*=}/" \
	    driver/package/control > $(DEB)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB) $(STAGE)

# Fails if one of the files $(1) needs a glibc that is newer than GLIBC.
GLIBC = 2.31
define refuse_newer_glibc
@for file in $(1); do \
  needed=$$( (echo GLIBC_$(GLIBC); readelf --version-info $$file | grep -o 'GLIBC_[0-9][0-9.]*') | sort -V | tail -n 1); \
  [ $$needed = GLIBC_$(GLIBC) ] || { echo "$$file needs $$needed, so it would not start with glibc $(GLIBC). Pack on Debian 12." >&2; exit 1; }; done
endef

# The program for npm's tarball is built against an older glibc, and comes with all its other libraries and their licences.
PORTABLE = build/tools/portable
$(eval $(call flavour,build/portable,))
build/portable/%: override CC = $(PORTABLE)/bin/gcc
build/portable/%: LIBRARY_FLAGS = -isystem $(PORTABLE)/include
build/portable/%: PROJECT_LIBS = -pthread -L$(PORTABLE)/lib -lwebsockets -levent_core -levent_extra -lcjson -lpng16 -lisal -lcrypto \
	-lexpat -lzip -lm -ldl -Wl,--allow-shlib-undefined,-rpath-link,$(PORTABLE)/lib,--disable-new-dtags,-rpath,'$$ORIGIN/lib'

NPM = build/npm/$(shell uname -m)
npm-program:
	@driver/package/install.sh npm
	@$(MAKE) -s $(JOBS) build/portable/framegate >&2
	$(call refuse_search_path,build/portable/framegate)
	rm -rf $(NPM)
	install -D -s build/portable/framegate $(NPM)/framegate
	for library in $$(LD_LIBRARY_PATH=$(PORTABLE)/lib ldd build/portable/framegate | awk '$$3 ~ "$(PORTABLE)/" { print $$1 }'); do \
	  install -D -s -m 644 $(PORTABLE)/lib/$$library $(NPM)/lib/$$library || exit; done
	cp -r $(PORTABLE)/licences $(NPM)/
	$(call refuse_newer_glibc,$(NPM)/framegate $(NPM)/lib/*)
