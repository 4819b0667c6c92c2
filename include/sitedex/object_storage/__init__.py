"""Lists and reads buckets, through the filesystem that Airflow makes of a Connection.

fsspec's own `find` and `ls` gather a whole listing, and some of its paths lose a key's `#` or `?`. So each kind of
store has a module that makes the three requests of `api.py` with the filesystem's client.
"""
