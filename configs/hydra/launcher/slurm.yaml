name: slurm  # The jobs of a sweep are the tasks of one Slurm job array. Null leaves a key to Slurm.
partition: null  # Text or null.
account: null  # Text or null.
qos: null  # Text or null.
constraint: null  # Text or null. Features that a node must have.
timeout_min: 60  # Integer, 1 to 1e6. Minutes for each start of a job.
cpus_per_task: 2  # Integer, 1 to 1024. Also a job's threads, unless `threads` is set.
gpus_per_node: 0  # Integer, 0 to 64. A job uses one.
mem_gb: null  # Integer, 1 to 1e6, or null.
array_parallelism: null  # Integer, 1 to 1e6, or null. The most jobs that run at once.
signal_delay_s: 30  # Integer, 1 to 65535. A job stops, with a checkpoint, this long before its time is up.
max_num_timeout: 10  # Integer, 0 to 1e4. It then queues again, unless it has been restarted this often.
wait: false  # Boolean. Wait for the jobs, and print their table.
