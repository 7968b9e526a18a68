FROM python:3.12-slim

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY adminsite adminsite
COPY bots bots
COPY twisted_server twisted_server
RUN pip install --no-cache-dir --no-deps .

ENV SUDOKU_DATA=/data
RUN install -d -m 700 -o nobody "$SUDOKU_DATA"
VOLUME /data
WORKDIR /data
USER nobody

EXPOSE 4000 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["ninefold", "--lan"]
