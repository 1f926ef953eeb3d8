version=10.5p1
programs=(ssh-keygen)
conda_packages=("openssh==$version")

# OpenSSH publishes source only, and the tests need no particular version.
download() {
  local system
  system=$(command -pv ssh-keygen) || fail 'the tests need ssh-keygen: install the OpenSSH client, or micromamba'
  ln -s "$system" "$prefix/bin/"
}
