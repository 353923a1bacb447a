FROM --platform=$BUILDPLATFORM golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/onepart ./cmd/onepart

FROM alpine:3.22
RUN addgroup -g 10001 onepart && adduser -D -H -u 10001 -G onepart onepart && \
    install -d -m 0700 -o onepart -g onepart /data && mkdir /etc/onepart
COPY --from=build /out/onepart /usr/local/bin/onepart
USER 10001:10001
# A config file mounted at /etc/onepart/onepart.yaml is read without a flag.
WORKDIR /etc/onepart
ENV ONEPART_DATA=/data ONEPART_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["sh", "-c", "wget -q -O /dev/null http://127.0.0.1:${ONEPART_LISTEN##*:}/healthz"]
ENTRYPOINT ["onepart"]
CMD ["serve"]
