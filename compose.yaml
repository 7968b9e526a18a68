services:
  ninefold:
    build: .
    init: true # reaps the bots' and workers' processes
    restart: unless-stopped
    environment:
      SUDOKU_PUBLIC_URL: ${SUDOKU_PUBLIC_URL:-http://localhost:8000}
    # For this machine only. Take out "127.0.0.1:" to open a port to the network.
    ports:
      - "127.0.0.1:8000:8000"
      - "127.0.0.1:4000:4000"
    volumes:
      - data:/data

volumes:
  data:
