import os
import sys

# Container images often set this. Every server, job and command that a test starts would then compile its
# imports afresh, which takes several times as long as all the rest of its start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
