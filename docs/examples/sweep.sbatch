#!/bin/bash
# A sweep as a Slurm array. Submit it from a folder that every node shares, with synclab on the PATH,
# and merge the parts when all are done:
#
#   job=$(sbatch --parsable sweep.sbatch)
#   sbatch --dependency=afterok:$job --wrap 'synclab report parts/* --out merged'
#
# A task that is queued again goes on from its last whole match. So does one that had begun and is
# submitted again alone, as in `sbatch --array=3 sweep.sbatch`.
#SBATCH --job-name=sweep
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --time=10
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=sweep-%a.log

exec synclab sweep duel --vary P2.ping=20:300:140 --matches 60 \
	--jobs "$SLURM_CPUS_PER_TASK" --shard auto --out "parts/$SLURM_ARRAY_TASK_ID"
