// tachometer insists on a package of this name. This one leaves Debian's chromedriver to be found in PATH.
