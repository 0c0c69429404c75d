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

# The program for npm's tarball, with the libraries that a machine is unlikely to have, and their licences.
# OpenSSL stays the system's: libcurl needs that one, and it gets its fixes there.
NPM = build/npm/$(shell uname -m)
npm-program:
	$(call prepare,build,build/relocatable)
	$(call refuse_search_path,build/relocatable)
	rm -rf $(NPM)
	install -D -s build/relocatable $(NPM)/framegate
	for library in $$(ldd build/relocatable | awk '$$2 == "=>" && !/lib(c|m|ssl|crypto)\.so/ { print $$3 }'); do \
	  install -D -m 644 $$library $(NPM)/lib/$${library##*/} && \
	  package=$$(dpkg -S "*/$${library##*/}" | sed 's/:.*//; q') && \
	  install -D -m 644 /usr/share/doc/$$package/copyright $(NPM)/licences/$$package || exit; done

build/relocatable: $(call objects,build,$(SOURCES))
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROJECT_LIBS) -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/lib' -o $@
