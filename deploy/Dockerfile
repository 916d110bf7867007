# From the repository's top folder:
#   docker build -f deploy/Dockerfile --build-arg VERSION=1.0.0 -t doublecross .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=devel
# The image holds the same programs, and the same licences, as a release archive.
RUN go run ./internal/tools/dist -version "$VERSION" "$TARGETOS/$TARGETARCH" \
 && mkdir -p /out/data \
 && tar -xzf dist/*.tar.gz -C /out --strip-components=1

FROM scratch
# Root certificates, for a Redis or PostgreSQL behind TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/doublecross-server /out/doublecross /out/LICENSE /
COPY --from=build /out/licenses /licenses
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# Without DOUBLECROSS_REDIS, rooms, the database and SQLite's temporary files are kept under /data.
ENV DOUBLECROSS_ADDR=:8080 DOUBLECROSS_LOG_FORMAT=json XDG_DATA_HOME=/data SQLITE_TMPDIR=/data
EXPOSE 8080
ENTRYPOINT ["/doublecross-server"]
