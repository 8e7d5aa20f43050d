# EXPORT=/path/to/exported docker compose up
# The server has no authentication, so its ports are open to this machine alone.
services:
  faceinpaint:
    image: tensorflow/serving:${SERVING_TAG:-latest}
    command:
      - --model_config_file=/config/models.config
      - --enable_batching=${BATCHING:-false} # leave it unset, or set it to true
      - --batching_parameters_file=${BATCHING:+/config/batching.config}
    ports:
      - 127.0.0.1:8500:8500 # gRPC
      - 127.0.0.1:8501:8501 # REST
    volumes:
      - ${EXPORT:?name the folder of a saved_model export}:/models/faceinpaint:ro
      - ./models.config:/config/models.config:ro
      - ./batching.config:/config/batching.config:ro
    restart: unless-stopped
