# bats file_tags=unsanitized
load common

@test "install and uninstall honour PREFIX and DESTDIR" {
    make -s -C "$ROOT" install BUILD="$BUILD" PREFIX=/opt/b DESTDIR="$PWD/stage"
    run -0 stage/opt/b/bin/bwsweep specs H200
    for file in man/man1/bwsweep.1 bash-completion/completions/bwsweep zsh/site-functions/_bwsweep \
        fish/vendor_completions.d/bwsweep.fish doc/bwsweep/docs/usage.md; do
        [ -s "stage/opt/b/share/$file" ]
    done
    make -s -C "$ROOT" uninstall PREFIX=/opt/b DESTDIR="$PWD/stage"
    [ -z "$(find stage -type f)" ]
}

@test "make deps leaves a loader and a driver that are there" {
    mkdir bin
    printf '#!/bin/sh\necho "$@" >>apt.log\n' >bin/apt-get
    printf '#!/bin/sh\nexit 1\n' >bin/dpkg-query
    printf '#!/bin/sh\nexec "$@"\n' >bin/sudo
    chmod +x bin/*
    PATH=$PWD/bin:$PATH run -0 sh "$ROOT/packaging/deps.sh" deps run
    contains "$(<apt.log)" libjansson-dev
    lacks "$(<apt.log)" icd
    PATH=/nonexistent run -0 /bin/sh "$ROOT/packaging/deps.sh" deps run
    contains "$output" "dnf install"
    contains "$output" "pacman -S"
}
