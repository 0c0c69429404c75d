#!/bin/sh
# Installs what a make target lacks, says what it installs, and does nothing when all is there.
# usage: driver/package/install.sh build|deb|browser|bench|test|lint|peers|score|fuzz     With NO_INSTALL=1, it only names what is missing.
set -eu
exec >&2
cd "$(dirname "$0")/../.."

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

need make has_any make
need gcc has_any "${CC:-cc}"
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
need libcurl4-openssl-dev pkg-config --exists libcurl
folders=
if [ "$1" != build ] && [ "$1" != deb ] && [ "$1" != browser ]; then
    need nodejs has_any node
    need npm has_any npm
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
    need fonts-dejavu-core test -d /usr/share/fonts/truetype/dejavu
    need libcmocka-dev pkg-config --exists cmocka
    need openssl has_any openssl
    need dpkg-dev has_any dpkg-shlibdeps
    need groff-base has_any groff
    need zsh has_any zsh
    need locales test -f /usr/share/i18n/locales/tr_TR
    need xvfb has_any xvfb-run
    need xauth has_any xauth
    for package in libegl1 libgles2 libgl1-mesa-dri; do need $package dpkg -s $package; done
    folders=". tests"
    ;;
lint)
    need libcmocka-dev pkg-config --exists cmocka
    need clang-format has_any clang-format
    need clang-tidy has_any clang-tidy
    ;;
fuzz)
    need clang has_any clang
    need libclang-rt-dev sh -c 'ls "$(clang --print-runtime-dir)"/libclang_rt.fuzzer*'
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
    if [ -n "${NO_INSTALL-}" ] || ! has_any apt-get >/dev/null; then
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

for folder in $folders; do
    stamp=$folder/node_modules/.installed-lockfile
    cmp -s "$folder/package-lock.json" "$stamp" && continue
    echo "Installing with npm: the packages of $folder/package-lock.json"
    (cd "$folder" && npm ci --include=dev --ignore-scripts --loglevel=error)
    cp "$folder/package-lock.json" "$stamp"
done

# Debian has no actionlint.
if [ "$1" = lint ] && ! has_any actionlint build/tools/bin/actionlint >/dev/null && has_any micromamba >/dev/null; then
    echo "Installing with micromamba: actionlint"
    micromamba create --quiet --yes --prefix "$PWD/build/tools" --channel conda-forge actionlint || true
fi
