# The nodes and their network. A node's name is its pool and a number. kind.yaml has the same pools.
#
# One switch joins the bridges of all nodes. The control plane is 10.244.0.1, the Nth node is 10.244.N.1, and its
# pods have the rest of 10.244.N.0/24. There is no route out.

readonly nodes=(on-demand-1 spot-1 spot-2) services=10.96.0.0/16

# make_bridge NAME N
make_bridge() {
  ip link set lo up
  # With no address of its own, a bridge changes it whenever a pod comes or goes.
  ip link add "$1" address "$(printf '02:00:0a:f4:%02x:01' "$2")" type bridge
  ip address add "10.244.$2.1/16" dev "$1"
  ip link set "$1" up
  ip route add "$services" dev "$1"
}
