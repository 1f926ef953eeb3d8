# Copies programs of this machine into an image's root, with the libraries that they load.

# copy_libraries ROOT PROGRAM. Those that came with the program, in ../lib, go to /usr/local/lib.
copy_libraries() {
  local root=$1 program=$2 own library
  own=$(realpath -m "$(dirname "$program")/../lib")
  ldd "$program" | grep -oP '(^\s|=> )\K/.*(?= \(0x)' | while IFS= read -r library; do
    if [[ $own != /usr/lib && $(realpath "$(dirname "$library")") == "$own" ]]; then
      install -D "$library" "$root/usr/local/lib/${library##*/}"
    else
      install -D "$library" "$root$library"
    fi
  done
}

# copy_program ROOT NAME FOLDER
copy_program() {
  local program
  program=$(realpath "$(type -P "$2")")
  install -D "$program" "$1$3/$2"
  copy_libraries "$1" "$program"
}
