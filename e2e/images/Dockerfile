# The settings of every workload image. build.sh supplies the files.
FROM scratch
ENV PATH=/usr/bin:/usr/sbin
CMD ["sleep", "infinity"]
