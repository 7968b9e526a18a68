"""What makes every form of the admin safe to send twice.

Each page's forms get a hidden `press` field with a random value. The first request with that value
and those contents writes a `Submission` row, and leaves its answer there. Any other, in whichever
process, waits for that answer and repeats it. A request without the field is always carried out.
"""
