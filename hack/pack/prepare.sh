#!/bin/sh
# Builds the command when npm installs it from a git URL. npm runs this twice in its clone, and pnpm runs it
# after every install in a checkout, where there is nothing to do.
set -eu

case ${npm_config_user_agent:-} in
  npm/*) [ -d dist/vendor ] || make pack ;;
esac
