#!/bin/sh
# Starts the game in this folder. It takes the flags of `turnwise play`.
self=$(readlink -f -- "$0")
top=${self%/*}
{ IFS= read -r name && IFS= read -r lasting_name && IFS= read -r game; } \
    <"$top/engine/game.txt" || exit 2

# The loader fills in $ORIGIN, so the folder's path may hold any character.
export LD_LIBRARY_PATH="\$ORIGIN/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export FONTCONFIG_FILE="$top/engine/fonts.conf"
export TURNWISE_EXPORTED="$lasting_name"
export SDL_VIDEO_X11_WMCLASS="$name" SDL_VIDEO_WAYLAND_WMCLASS="$name"

verb=play
[ -n "$DISPLAY$WAYLAND_DISPLAY$SDL_VIDEODRIVER" ] || [ -t 0 ] || verb=run
[ ! -d "$top/mods" ] || set -- --mods "$top/mods" "$@"
exec "$top/engine/turnwise" "$verb" "$top/engine/$game" "$@"
