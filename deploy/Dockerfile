# One target for each service: docker build --file deploy/Dockerfile --target aligner --tag remblai/aligner .

FROM eclipse-temurin:17-jdk AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 ./mvnw --batch-mode --quiet -Dquick -Dmaven.test.skip package \
    --projects cli,extractor/runtime,ocr-ingest/service,extractor/service,aligner/service,register/service --also-make

FROM eclipse-temurin:17-jre AS service
# curl is for health checks, and the embedded model runtime links libgomp.
RUN apt-get update && apt-get install --yes --no-install-recommends curl libgomp1 && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home --home-dir /var/lib/remblai remblai
ENV LC_ALL=C.UTF-8 REMBLAI_HOME=/var/lib/remblai REMBLAI_HOST=0.0.0.0 REMBLAI_PORT=8470
USER 10001:10001
WORKDIR /opt/remblai
COPY deploy/throughput.options .
EXPOSE 8470
HEALTHCHECK --interval=10s --timeout=10s --start-period=2m CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8470/q/health"]
CMD ["java", "@throughput.options", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "service/quarkus-run.jar"]

FROM service AS ocr-ingest
# Uploaded scans are read in these languages, as Debian's packages name them.
ARG OCR_LANGUAGES="eng deu fra ita lat nld spa"
USER root
RUN apt-get update && apt-get install --yes --no-install-recommends tesseract-ocr $(printf 'tesseract-ocr-%s ' $OCR_LANGUAGES) \
    && rm -rf /var/lib/apt/lists/*
USER 10001:10001
COPY --from=build /src/ocr-ingest/service/target/quarkus-app service

FROM service AS aligner
COPY --from=build /src/aligner/service/target/quarkus-app service

FROM service AS register
COPY --from=build /src/register/service/target/quarkus-app service

# It also holds the embedded model runtime, and the command line for `remblai install`.
FROM service AS extractor
COPY --from=build /src/extractor/service/target/quarkus-app service
COPY --from=build /src/extractor/runtime/target/remblai-runtime.jar extractor/runtime/target/
COPY --from=build /src/extractor/runtime/target/lib extractor/runtime/target/lib
COPY --from=build /src/cli/target/remblai-cli.jar cli/target/
COPY --from=build /src/cli/target/lib cli/target/lib
COPY --from=build /src/cli/jvm cli/jvm
COPY --from=build /src/remblai .
ENV PATH=/opt/remblai:$PATH
# The model needs the memory that the heap leaves.
CMD ["java", "@throughput.options", "-Xmx768m", "-XX:+ExitOnOutOfMemoryError", "-Dremblai.runtime=extractor/runtime/target/remblai-runtime.jar", "-jar", "service/quarkus-run.jar"]

FROM mambaorg/micromamba:2 AS llama
RUN micromamba install --yes --name base --channel conda-forge 'llama.cpp=*=cpu*' && micromamba clean --all --yes
USER 10001:10001
ENTRYPOINT ["/opt/conda/bin/llama-server"]
