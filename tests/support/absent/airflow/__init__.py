raise ImportError("a test that needs Airflow must have the mark `heavy`")
