#!/bin/sh
# Builds the command when npm installs it from a git URL. npm runs this twice in its clone. pnpm runs it after
# every install in a checkout, where there is nothing to do.
set -eu

case ${npm_config_user_agent:-} in npm/*) ;; *) exit 0 ;; esac

if [ ! -d dist/vendor ]; then
  # pnpm would obey these too.
  unset npm_config_global npm_config_location npm_config_prefix
  exec make pack
fi

# With --global, npm's first step links the destination to the clone, which it deletes at the end. Whatever it
# unpacked through that link would be lost.
destination=${npm_config_global_prefix:-}/lib/node_modules/coxswain
case $PWD in
  */git-clone*)
    if [ -L "$destination" ] && [ "$(readlink -f -- "$destination")" = "$(pwd -P)" ]; then
      rm -- "$destination"
      mkdir -- "$destination"
    fi
    ;;
esac
