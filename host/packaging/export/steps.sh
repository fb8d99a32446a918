#!/bin/sh
# The steps of `turnwise export` that the system's tools do: steps.sh STEP TOP ARGUMENT...
# TOP is the folder that is being made, by its absolute path. What is printed is shown to the user.
set -eu
here=${0%/*}
step=$1
top=$2
shift 2

fail() {
    printf '%s\n' "$1"
    exit 1
}

# need TOOL PACKAGE
need() {
    command -v "$1" >/dev/null || fail "export needs the program $1; install the package $2"
}

# Copies the licence notice of each of the system's files that standard input names, one a line.
add_notices() {
    mkdir -p "$top/licences"
    files=$(cat)
    # A package may list a file under /lib that is found under /usr/lib.
    owners=$(printf '%s\n' "$files" | sed 'p; s|^/usr||' | tr '\n' '\0' |
        xargs -0 dpkg-query --search 2>/dev/null) || true
    printf '%s\n' "$files" | while IFS= read -r file; do
        package=$(printf '%s\n' "$owners" | grep -F -e ": $file" -e ": ${file#/usr}" |
            sed 's/[:,].*//; q')
        if [ -n "$package" ] && [ -f "/usr/share/doc/$package/copyright" ]; then
            cp "/usr/share/doc/$package/copyright" "$top/licences/$package.txt"
        elif [ -n "$file" ]; then
            printf '%s\n' "no licence notice was found for $file; ship one with the game"
        fi
    done
    # Debian's notices refer to these for the whole text.
    find "$top/licences" -type f -exec grep -oh 'common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' {} + |
        sort -u | while read -r text; do
        [ ! -f "/usr/share/$text" ] || install -D -m 644 "/usr/share/$text" "$top/licences/$text"
    done
}

# add_fonts FOLDER FAMILY... copies the regular and the bold of each. Only a font that a package
# has installed under /usr/share is taken: any other may be the author's to use, but not to give.
add_fonts() {
    need fc-match fontconfig
    folder=$1
    shift
    mkdir -p "$folder"
    taken=
    for family; do
        case $family in serif | sans-serif | sans | monospace) continue ;; esac
        pattern=$(printf '%s' "$family" | sed 's/[-:\\]/\\&/g')
        for weight in regular bold; do
            file=$(fc-match -f '%{file}' "$pattern:weight=$weight")
            if fc-match -f '%{[]family{%{family}\n}}' "$pattern" | grep -qixF -e "$family" &&
                [ "${file#/usr/share/}" != "$file" ]; then
                cp "$file" "$folder/"
                taken="$taken$(readlink -f "$file")
"
            elif [ $weight = regular ]; then
                printf '%s\n' "the font '$family' is not shipped; install its package, or name its file in [theme] font_files"
            fi
        done
    done
    printf '%s' "$taken" | add_notices
}

is_system_library() {
    for pattern in $system_libraries; do
        # shellcheck disable=SC2254 # it is meant as a pattern
        case $1 in $pattern) return 0 ;; esac
    done
    return 1
}

# Runs a command on every program and library of the export.
on_binaries() {
    find . -type f \( -path ./turnwise -o -path './lib/*' -o -path '*/plugins/*.so' \
        -o -path '*/plugins/lib/*.so.*' \) -exec "$@" {} +
}

# Copies into lib/ what the binaries need, and what that needs, but stops at the system's libraries.
# It prints where each came from.
add_libraries() {
    own=$(find . -type d -path '*/plugins/lib')
    found=$(on_binaries env LD_LIBRARY_PATH="$own:${LD_LIBRARY_PATH:-}" ldd 2>/dev/null) || true
    mkdir lib
    more=yes
    while [ -n "$more" ]; do
        more=
        for name in $(on_binaries readelf -d | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort -u); do
            if [ -f "lib/$name" ] || [ -f "$own/${name##*/}" ] || is_system_library "$name"; then
                continue
            fi
            file=$(printf '%s\n' "$found" | grep -F "	$name => /" | sed 's/.* => //; s/ (0x.*//; q')
            [ -n "$file" ] || fail "the library $name is not there; install it, or put it in the game's plugins/lib" >&2
            cp "$file" "lib/$name"
            readlink -f "$file"
            more=yes
        done
    done
}

# finish_linux TITLE DATA_FOLDER LASTING_NAME
finish_linux() {
    need ldd libc-bin
    need readelf binutils
    need strip binutils
    name=${top##*/}
    cd "$top/engine"
    chmod +x turnwise
    # Debugging information names the folders that the code was built in.
    on_binaries strip --strip-unneeded
    set -f
    system_libraries=$(grep '^[^#]' "$here/system-libraries.txt")
    libraries=$(add_libraries)
    set +f
    printf '%s\n' "$libraries" | add_notices
    [ ! -d "$2/licences" ] || cp -RL "$2/licences" "$top/"
    if [ -f lib/libSDL2-2.0.so.0 ]; then
        add_fonts fonts 'DejaVu Sans' 'DejaVu Serif' 'DejaVu Sans Mono'
    else
        echo 'this Turnwise was built without a window, so the game plays only in a terminal'
    fi
    cp "$here/fonts.conf" .
    cp "$here/launcher.sh" "$top/$name"
    chmod +x "$top/$name"
    glibc=$(on_binaries readelf -V | grep -o 'GLIBC_[0-9.][0-9.]*' | sort -uV | tail -n 1)
    mkdir -p "$top/mods"
    echo 'Put mods here: .lua, .so and .ini files, or their folders.' >"$top/mods/README.txt"
    cat >"$top/README.txt" <<END
$1

To play, start the program "$name" in this folder.
It needs Linux on $(uname -m), with glibc ${glibc#GLIBC_} or newer, and X11 or Wayland.

Saves are in ~/.local/share/$3, and settings in ~/.config/$3.
Mods go in the folder "mods". The licences of what the game contains are in "licences".
END
}

unset ZIPOPT ZIP TAR_OPTIONS GZIP
case $step in
fonts) add_fonts "$@" ;;
linux) finish_linux "$@" ;;
zip)
    need zip zip
    cd "$top"
    zip -q -r -X -D "$1" .
    ;;
tar)
    need tar tar
    need gzip gzip
    cd "${top%/*}"
    # With no trace of the author's account, and readable whatever their umask.
    tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,a+rX,go-w \
        --no-unquote -- "${top##*/}" >"$1"
    ;;
esac
