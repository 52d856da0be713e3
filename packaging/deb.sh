#!/bin/sh
# Usage: deb.sh STAGE VERSION OUTPUT_FOLDER, with the files installed under STAGE/debian/bwsweep.
set -eu
cd "$1"
root=debian/bwsweep

# Where Debian keeps these.
mv $root/usr/share/zsh/site-functions $root/usr/share/zsh/vendor-completions
gzip -9n $root/usr/share/man/man1/bwsweep.1
strip $root/usr/bin/bwsweep

printf 'Source: bwsweep\n\nPackage: bwsweep\nArchitecture: any\n' >debian/control
libraries=$(dpkg-shlibdeps -O $root/usr/bin/bwsweep)

mkdir -m 755 $root/DEBIAN
cat >$root/DEBIAN/control <<END
Package: bwsweep
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-bwsweep maintainers} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk $root/usr | cut -f1)
Depends: ${libraries#*=}
Recommends: pocl-opencl-icd | opencl-icd, gnuplot-nox | gnuplot
Section: utils
Priority: optional
Description: OpenCL memory-bandwidth benchmark
 Measures how fast an OpenCL device's memory is, sets that against the
 advertised peak, draws charts, and catches driver regressions.
END
dpkg-deb --root-owner-group --build $root "$3"
