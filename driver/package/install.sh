#!/bin/sh
# Installs what a make target lacks, says what it installs, and does nothing when all is there.
# usage: driver/package/install.sh build|deb|npm|browser|bench|test|lint|peers|score|fuzz     With NO_INSTALL=1, it only names what is missing.
set -eu
exec >&2
cd "$(dirname "$0")/../.."

# What Debian 12 does not have comes from conda-forge, into this folder. The Makefile has the same PATH.
tools=$PWD/build/tools
PATH=$tools/bin:$PATH
micromamba=${MAMBA_EXE:-micromamba}

packages=
# need DEBIAN_PACKAGE COMMAND...: the package is needed unless the command succeeds.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || packages="$packages $package"
}
has_any() {
    for program; do command -v "$program" && return; done
    return 1
}
has_header() {
    echo "#include <$1>" | ${CC:-cc} -E -
}

# from_conda_forge FOLDER PACKAGE PROGRAM...: installs the package, and puts only these programs on the PATH.
from_conda_forge() {
    [ -z "${NO_INSTALL-}" ] && has_any "$micromamba" >/dev/null || return
    folder=$1 package=$2
    shift 2
    echo "Installing with micromamba, in $tools: $package"
    "$micromamba" create --quiet --yes --prefix "$tools/$folder" --override-channels --channel conda-forge "$package" || return
    mkdir -p "$tools/bin"
    for program; do ln -sf "../$folder/bin/$program" "$tools/bin/$program"; done
    hash -r
}

# As it comes, conda-forge's GCC builds against a glibc of its own, and its programs load libraries from its folder.
# Ours are built against the system, and only those with sanitizers need that folder.
install_gcc() {
    from_conda_forge gcc gcc=16 gcov || return
    rm -f "$tools"/gcc/lib/gcc/*/*/specs
    cat >"$tools/bin/cc" <<'END'
#!/bin/sh
gcc=${0%/*}/../gcc
case $* in *-fsanitize=*) set -- "$@" -Wl,--enable-new-dtags,-rpath,"$gcc/lib" ;; esac
system=$(uname -m)-linux-gnu
exec "$gcc/bin/gcc" --sysroot=/ -idirafter "/usr/include/$system" -B "/usr/lib/$system" \
    -Wl,-rpath-link,"/usr/lib/$system:/lib/$system" "$@"
END
    chmod +x "$tools/bin/cc"
}

# A compiler for glibc 2.28, and libraries that need no newer one, for npm's tarball. conda-forge has no cJSON, and Debian 12's
# needs nothing new. With the prefix /etc, OpenSSL looks for its settings in /etc/ssl, and not in this folder.
install_portable() {
    portable=$tools/portable
    libraries="libwebsockets libevent openssl libexpat libzip libpng libzlib isa-l bzip2"
    [ ! -f "$portable/licences/cjson" ] || return 0
    if [ -n "${NO_INSTALL-}" ] || ! has_any "$micromamba" >/dev/null; then
        echo "npm's tarball is built against an older glibc. Install micromamba, with which this script gets it from conda-forge."
        return 1
    fi
    echo "Installing with micromamba, in $portable: GCC 16 for glibc 2.28, and $libraries"
    rm -rf "$portable"
    # shellcheck disable=SC2086 # one word for each package
    "$micromamba" create --quiet --yes --prefix "$portable" --relocate-prefix /etc --override-channels --channel conda-forge \
        gcc=16 "sysroot_linux-$(uname -m | sed s/x86_//)=2.28" expat zlib $libraries
    rm -f "$portable"/lib/gcc/*/*/specs
    ln -s /usr/include/cjson /usr/include/stb "$(pkg-config --variable=includedir libcurl)/curl" "$portable/include/"
    ln -s "$(pkg-config --variable=libdir libcjson)"/libcjson.so* "$portable/lib/"
    mkdir "$portable/licences"
    for library in $libraries; do
        unpacked=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$portable/conda-meta/$library"-[0-9]*.json)
        cp -r "$unpacked/info/licenses" "$portable/licences/$library"
    done
    cp /usr/share/doc/libcjson1/copyright "$portable/licences/cjson"
}

has_compiler() {
    # shellcheck disable=SC2086 # CC may hold options
    driver/package/compiler.sh ${CC:-cc}
}
has_node() {
    node -e 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)' 2>/dev/null && has_any npm >/dev/null
}

lacks_toolchain=
need_build_tools() {
    # Debian's packages cannot make up for a compiler or for Node.js, so without either nothing else is installed.
    has_compiler 2>/dev/null || [ -n "${CC-}" ] || install_gcc || true
    has_compiler || lacks_toolchain=1
    need make has_any make
    need binutils has_any strip
    need libc6-dev has_header stdio.h
    need pkg-config has_any pkg-config
    need esbuild has_any esbuild
    need libwebsockets-dev pkg-config --exists libwebsockets
    need libevent-dev pkg-config --exists libevent_extra
    need libcjson-dev pkg-config --exists libcjson
    need libpng-dev pkg-config --exists libpng
    need libisal-dev pkg-config --exists libisal
    need libstb-dev has_header stb/stb_image.h
    need libssl-dev pkg-config --exists libcrypto
    need libexpat1-dev pkg-config --exists expat
    need libzip-dev pkg-config --exists libzip
    need libcurl4-openssl-dev pkg-config --exists libcurl
}

[ "$1" = browser ] || need_build_tools
folders=
if [ "$1" != build ] && [ "$1" != deb ] && [ "$1" != npm ] && [ "$1" != browser ]; then
    if ! has_node && ! from_conda_forge node nodejs=26 node npm npx; then
        echo "framegate's pages and tests need Node.js 26 or later, with npm."
        echo "Install it, or install micromamba, with which this script gets it from conda-forge."
        lacks_toolchain=1
    fi
    need ca-certificates test -d /etc/ssl/certs
    need git has_any git
    folders=.
fi

case $1 in
deb)
    need dpkg-dev has_any dpkg-shlibdeps
    ;;
bench | browser)
    need chromium-headless-shell has_any "${CHROME_PATH:-chromium-headless-shell}" chrome-headless-shell chromium \
        google-chrome-stable google-chrome
    ;;
test)
    need chromium-headless-shell has_any chromium-headless-shell
    need chromium has_any chromium
    need firefox-esr has_any firefox-esr
    need fonts-dejavu-core test -d /usr/share/fonts/truetype/dejavu
    need libcmocka-dev pkg-config --exists cmocka
    need openssl has_any openssl
    need dpkg-dev has_any dpkg-shlibdeps
    need groff-base has_any groff
    need zsh has_any zsh
    need jq has_any jq
    need zip has_any zip
    need locales test -f /usr/share/i18n/locales/tr_TR
    need xvfb has_any xvfb-run
    need xauth has_any xauth
    for package in libegl1 libgles2 libgl1-mesa-dri; do need $package dpkg -s $package; done
    folders=". tests"
    ;;
lint)
    need libcmocka-dev pkg-config --exists cmocka
    need clang-format-22 has_any clang-format-22
    need clang-tidy-22 has_any clang-tidy-22
    ;;
fuzz)
    need clang-22 has_any clang-22
    need libclang-rt-22-dev sh -c 'ls "$(clang-22 --print-runtime-dir)"/libclang_rt.fuzzer*'
    folders=
    ;;
score)
    need lcov has_any lcov
    folders=tests/score
    ;;
peers)
    need chromium-headless-shell has_any chromium-headless-shell
    need chromium has_any chromium
    need hyperfine has_any hyperfine
    need chromium-driver has_any chromedriver
    folders=". tests tests/bench"
    ;;
esac

if [ -n "$packages" ]; then
    if [ -n "${NO_INSTALL-}$lacks_toolchain" ] || ! has_any apt-get >/dev/null; then
        echo "Install these first (they are named as on Debian):$packages"
        exit 1
    fi
    echo "Installing with apt:$packages"
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # one word for each package
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >/dev/null
fi
[ -z "$lacks_toolchain" ] || exit 1

# The tests pack the tarball, and do not use the network.
case $1 in npm | test) install_portable ;; esac

for folder in $folders; do
    stamp=$folder/node_modules/.installed-lockfile
    cmp -s "$folder/package-lock.json" "$stamp" && continue
    echo "Installing with npm: the packages of $folder/package-lock.json"
    # The peers' lock file lacks their programs for other platforms, which `npm ci` insists on.
    verb=$([ "$folder" = tests/bench ] && echo "install --no-save" || echo ci)
    (cd "$folder" && npm $verb --include=dev --ignore-scripts --loglevel=error)
    cp "$folder/package-lock.json" "$stamp"
done

# `make lint` goes on without it, and says so.
if [ "$1" = lint ] && ! has_any actionlint >/dev/null; then
    from_conda_forge actionlint actionlint actionlint || true
fi
